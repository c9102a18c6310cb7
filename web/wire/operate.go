package wire

// Announcement is the operator's word to everybody. An empty Text clears it.
type Announcement struct {
	Text string `json:"text"`
}

// About is what a site says of itself.
type About struct {
	// Text is the operator's own, as plain text. It may be empty.
	Text string `json:"text"`
	// KeepMatchesMs is how long a finished match or group is kept.
	KeepMatchesMs int64 `json:"keepMatchesMs"`
}
