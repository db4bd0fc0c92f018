package protocol

// AuditEntry is one line of the audit log. No field holds typed text or a secret.
type AuditEntry struct {
	Seq int `json:"seq"`
	// Time is in Unix milliseconds.
	Time    int    `json:"time"`
	Kind    string `json:"kind" enum:"read,write,access,refusal,hold,approval,policy,change,carry"`
	Agent   string `json:"agent"`
	Browser string `json:"browser,omitempty"`
	Tool    string `json:"tool,omitempty"`
	Target  string `json:"target,omitempty"`
	Tab     *int   `json:"tab,omitempty"`
	Site    string `json:"site,omitempty"`
	// Detail is a call's redacted arguments as JSON, or what was asked or changed.
	Detail string `json:"detail,omitempty"`
	// Channel is where an approval was asked for.
	Channel    string `json:"channel,omitempty"`
	DurationMs int    `json:"durationMs,omitempty"`
	// Outcome is "ok", an error's code, an answer, or "sent" for a write whose end was never recorded.
	Outcome string `json:"outcome"`
}

// AuditQuery filters the audit log. Empty fields match everything, and the newest entries come first.
type AuditQuery struct {
	Agent   string `json:"agent,omitempty"`
	Site    string `json:"site,omitempty"`
	Tool    string `json:"tool,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	// Text is searched for in every field that holds words.
	Text string `json:"text,omitempty"`
	// Since and Until are in Unix milliseconds.
	Since int `json:"since,omitempty"`
	Until int `json:"until,omitempty"`
	// Before pages on: only entries with a smaller Seq.
	Before int `json:"before,omitempty"`
	Limit  int `json:"limit,omitempty"`
}

// AuditEntries answers an AuditQuery.
type AuditEntries struct {
	Entries []AuditEntry `json:"entries"`
}

// AuditExport asks for the part of an export that follows the entry After. The first part follows 0.
type AuditExport struct {
	Query  AuditQuery `json:"query"`
	Format string     `json:"format" enum:"csv,jsonl"`
	After  int        `json:"after"`
}

// AuditPart is a piece of an exported file. Next is the After of the following part, and missing in the last.
type AuditPart struct {
	Text    string `json:"text"`
	Entries int    `json:"entries"`
	Next    int    `json:"next,omitempty"`
}

// Checkpoint is the head of the audit log's hash chain at one time. The extension keeps it, and sets its Time.
type Checkpoint struct {
	Seq  int    `json:"seq"`
	Hash string `json:"hash"`
	Time int    `json:"time,omitempty"`
}
