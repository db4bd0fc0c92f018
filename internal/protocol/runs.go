package protocol

// RunRequest starts a supervised run, from a goal or from a recipe.
type RunRequest struct {
	Goal    string   `json:"goal,omitempty"`
	URL     string   `json:"url,omitempty"`
	Origins []string `json:"origins,omitempty"`
	Recipe  string   `json:"recipe,omitempty"`
	// Inputs fill in a recipe.
	Inputs map[string]string `json:"inputs,omitempty"`
	// Provider names a preset. ModelURL is the base of an endpoint.
	Provider string `json:"provider,omitempty" enum:"openai,anthropic,cloudflare,ollama,llama.cpp"`
	ModelURL string `json:"modelUrl,omitempty"`
	Model    string `json:"model,omitempty"`
	// KeyLabel names the vault record that holds the model's key.
	KeyLabel string `json:"keyLabel,omitempty"`
}

// Run is a run's status and history. It holds no observation.
type Run struct {
	ID      string   `json:"id"`
	Goal    string   `json:"goal"`
	URL     string   `json:"url"`
	Origins []string `json:"origins"`
	Recipe  string   `json:"recipe,omitempty"`
	// Browser is the one that the run was started for, if one was named.
	Browser string `json:"browser,omitempty"`
	Status  string `json:"status" enum:"running,waiting,paused,done,failed,cancelled"`
	// Message says what the run waits for, or how it ended.
	Message string    `json:"message,omitempty"`
	Steps   []RunStep `json:"steps"`
	// Started is in Unix milliseconds.
	Started    int `json:"started"`
	DurationMs int `json:"durationMs"`
	ModelCalls int `json:"modelCalls"`
	Tokens     int `json:"tokens"`
}

// RunStep is one action of a run, in words.
type RunStep struct {
	Summary    string `json:"summary"`
	Outcome    string `json:"outcome"`
	DurationMs int    `json:"durationMs"`
	// Replayed is set when the step came from a recipe and no model was asked.
	Replayed bool `json:"replayed,omitempty"`
}

// RecipeInfo is what the dashboard shows of a recipe.
type RecipeInfo struct {
	Name string `json:"name"`
	Goal string `json:"goal"`
	// URL is empty when the site is the user's own and has to be given.
	URL string `json:"url,omitempty"`
	// Inputs maps each input to its default.
	Inputs    map[string]string `json:"inputs,omitempty"`
	TriedLive bool              `json:"triedLive,omitempty"`
	// NeedsModel is set for a recipe that has no steps to replay.
	NeedsModel bool `json:"needsModel,omitempty"`
}

// Runs lists runs, newest first, and the recipes.
type Runs struct {
	Runs    []Run        `json:"runs"`
	Recipes []RecipeInfo `json:"recipes"`
}

// RunControl acts on a run. Saving makes a finished run a recipe of that Name.
type RunControl struct {
	ID     string `json:"id"`
	Action string `json:"action" enum:"cancel,resume,save"`
	Name   string `json:"name,omitempty"`
}
