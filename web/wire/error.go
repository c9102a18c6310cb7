package wire

// Error is a refusal, on the socket or over HTTP.
type Error struct {
	Code string `json:"code"`
	// Reason narrows some codes, above all CodeIllegalMove.
	Reason string `json:"reason,omitempty"`
	// Message is English for a person to read. Its wording may change.
	Message string `json:"message"`
	// Ref echoes the refused message's ref.
	Ref string `json:"ref,omitempty"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// The values of Error.Code.
const (
	CodeBadMessage     = "bad_message"
	CodeHelloFirst     = "hello_first"
	CodeBadToken       = "bad_token"
	CodeBadName        = "bad_name"
	CodeBadRules       = "bad_rules"
	CodeNotFound       = "not_found"
	CodeRoomFull       = "room_full"
	CodeNotSeated      = "not_seated"
	CodeNotPlaying     = "not_playing"
	CodeStalePly       = "stale_ply"
	CodeNotYourTurn    = "not_your_turn"
	CodeIllegalMove    = "illegal_move"
	CodeNotAllowed     = "not_allowed"
	CodeTooManyMatches = "too_many_matches"
	CodeRateLimited    = "rate_limited"
	CodeUnavailable    = "unavailable"
)
