package protocol

import "reflect"

// Command ties a command's name to the types of its arguments and its result.
type Command[Args, Result any] struct{ Name string }

// Signature is a Command without its type parameters.
type Signature struct {
	Name         string
	Args, Result reflect.Type
}

var signatures []Signature

// Signatures lists every command.
func Signatures() []Signature { return signatures }

func declare[Args, Result any](name string) Command[Args, Result] {
	signatures = append(signatures, Signature{name, reflect.TypeFor[Args](), reflect.TypeFor[Result]()})
	return Command[Args, Result]{name}
}

// None is the type of a command's missing arguments or result.
type None struct{}

// The link's own commands. None of them loosens what the user decided.
var (
	Cancel   = declare[CancelArgs, None]("cancel")
	Leave    = declare[None, None]("leave")
	Pause    = declare[None, None]("pause")
	Answer   = declare[AnswerArgs, None]("answer")
	Status   = declare[None, BrowserStatus]("status")
	Complain = declare[ComplainArgs, None]("complain")
)

// ComplainArgs tells the extension that one of its messages was refused.
type ComplainArgs struct {
	Message string `json:"message"`
}

// CancelArgs names a request that its caller gave up.
type CancelArgs struct {
	Request int `json:"request"`
}

// AnswerArgs answers a question that the user's policy sent to the client or to the agent.
type AnswerArgs struct {
	Token    string `json:"token"`
	Approved bool   `json:"approved"`
}

// BrowserStatus is what the gate tells anyone who holds the token.
type BrowserStatus struct {
	Paused  bool `json:"paused"`
	Tabs    int  `json:"tabs"`
	Waiting int  `json:"waiting"`
}
