package wire

// GroupState is a whole group, as one socket sees it.
type GroupState struct {
	Host  bool  `json:"host"`
	Group Group `json:"group"`
}

// Group is a class or a club.
type Group struct {
	ID string `json:"id"`
	// Status is "open", "paused" or "ended".
	Status string `json:"status"`
	Rules  Rules  `json:"rules"`
	Clock  *Clock `json:"clock,omitempty"`
	// Locked is set while newcomers are refused.
	Locked bool `json:"locked"`
	// HideStandings is set while members are sent zeros for all results.
	HideStandings bool `json:"hideStandings"`
	// Members are ordered by standing, or by arrival while standings are hidden.
	Members []Member `json:"members"`
	// Matches are those being played. Only the host gets them.
	Matches []GroupMatch `json:"matches,omitzero"`
}

// Member is one line of a group's standings.
type Member struct {
	Player Player `json:"player"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
	// Playing is set while the member is in one of the group's matches.
	Playing bool `json:"playing,omitempty"`
	// Seeking is set while the member waits to be paired. Only the host gets it.
	Seeking bool `json:"seeking,omitempty"`
}

// GroupMatch is one board of the host's wall. White and Black are names.
type GroupMatch struct {
	ID    string `json:"id"`
	Board string `json:"board"`
	Turn  string `json:"turn"`
	White string `json:"white"`
	Black string `json:"black"`
}

// Removed tells a member that the host removed them.
type Removed struct {
	Group string `json:"group"`
}
