package daemon

import (
	"github.com/google/jsonschema-go/jsonschema"

	"drawbridge/internal/api"
	"drawbridge/internal/home"
	"drawbridge/internal/tools"
)

type object = map[string]any

func jsonOf(description string, schema any) object {
	return object{"description": description, "content": object{"application/json": object{"schema": schema}}}
}

// openAPI describes the routes of the tool table.
func openAPI(h home.Home) object {
	options := &jsonschema.ForOptions{TypeSchemas: tools.SpecialSchemas()}
	result, _ := jsonschema.For[api.Result](options)
	status, _ := jsonschema.For[api.Status](options)
	resultRef := object{"$ref": "#/components/schemas/Result"}
	var headers []object
	for _, header := range [][2]string{
		{api.HeaderAgent, `The agent, which keeps its tabs between calls. Default "cli".`},
		{api.HeaderCaps, "Capability groups besides core, separated by commas."},
		{api.HeaderReadOnly, `"true" allows no tool that changes a page.`},
		{api.HeaderDraft, `"true" lets the agent click and type, and refuses every change that a page sends.`},
		{api.HeaderTextOnly, `"true" leaves out the data beside a result's text.`},
		{api.HeaderCall, "An id of your own for this call, by which /v1/call finds it while it runs."},
		{api.HeaderBrowser, "Which connected browser to use."},
	} {
		headers = append(headers, object{"name": header[0], "in": "header", "description": header[1], "schema": object{"type": "string"}})
	}
	paths := object{"/v1/status": object{"get": object{
		"operationId": "daemon_status", "summary": "The daemon, its browsers and agents.", "responses": object{"200": jsonOf("The status.", status)},
	}}}
	aboutCall := func(id, summary string) object {
		return object{"operationId": id, "summary": summary, "parameters": headers, "responses": object{"default": jsonOf("The answer.", resultRef)}}
	}
	paths["/v1/call"] = object{
		"get":    aboutCall("call_progress", "How far a running call has come."),
		"delete": aboutCall("call_stop", "Stop a running call, which then returns what it has."),
	}
	for _, tool := range tools.All() {
		paths["/v1/tools/"+tool.Name] = object{"post": object{
			"operationId": tool.FullName(), "summary": tool.Description, "tags": []string{tool.Group}, "parameters": headers,
			"requestBody": jsonOf("The tool's arguments.", tool.HTTPSchema()),
			"responses": object{
				"200":     jsonOf("Done.", tool.ResultSchema()),
				"202":     jsonOf("Held for the user. The text has the id for resume.", resultRef),
				"default": jsonOf("Refused or failed. The code is stable, and the text says what to do next.", resultRef),
			},
		}}
	}
	return object{
		"openapi":    "3.1.0",
		"info":       object{"title": "Drawbridge", "version": api.Release},
		"servers":    []object{{"url": "http://" + h.Address()}},
		"security":   []object{{"token": []string{}}},
		"paths":      paths,
		"components": object{"schemas": object{"Result": result}, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}}},
	}
}
