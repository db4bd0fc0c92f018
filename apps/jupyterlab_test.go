//go:build apps

package apps

import (
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"testing"

	"drawbridge/e2e/user"
)

func startJupyterLab(t *testing.T) application {
	s := newServer(t)
	s.copyIn(testdata("jupyterlab"))
	var lines strings.Builder
	for i := range 400 {
		fmt.Fprintf(&lines, "line %d of many\n", i+1)
	}
	long := lines.String()
	if err := os.WriteFile(s.path("files/long.txt"), []byte(long), 0o600); err != nil {
		t.Fatal(err)
	}
	samples := series("sample-%d.txt", 150)
	for _, name := range samples {
		s.write("files/samples/"+name, name)
	}
	s.start("python/bin/jupyter-lab", "--allow-root", "--no-browser", "--ip=127.0.0.1", "--port="+s.port,
		"--ServerApp.root_dir="+s.path("files"), "--IdentityProvider.token="+password,
		"--FileContentsManager.delete_to_trash=False",
		// Nothing may leave loopback.
		"--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
		"--LabApp.extension_manager=readonly")
	reads := func(name, content string) func() bool {
		return func() bool { return s.read("files/"+name) == content }
	}
	// Each task has its own workspace, so that none finds the documents of another open.
	workspace := func(p *player) string {
		return fmt.Sprint("/lab/workspaces/w", crc32.ChecksumIEEE([]byte(p.task.name)))
	}
	open := func(p *player, file, ready string) {
		p.open(workspace(p)+"/tree/"+file, ready)
	}
	command := func(id string) string { return `.lm-Menu-item[data-command="` + id + `"]` }
	const fileMenu, acceptDialog = `menuitem "File"`, ".jp-Dialog .jp-mod-accept"
	const file, kernel = "/api/contents/[^/]+", "/api/kernels/.*"

	return application{
		origin:     s.origin,
		signInPath: "/login?next=/api/status",
		signIn: func(page *user.Page) {
			page.Type("#password_input", password)
			page.Press("Enter")
			page.AwaitText("last_activity")
		},
		noise: []pattern{
			sent("PUT", "/lab/api/workspaces/.*"),
			// Opening a file makes a checkpoint of it, and opening a notebook starts its kernel.
			sent("POST", file+"/checkpoints"),
			sent("POST", "/api/sessions"),
			sent("PATCH", "/api/sessions/.*"),
			message(`\b(kernel_info|comm_info|debug|history|create_subshell)_request\b`, kernel),
		},
		tasks: []task{{
			name:    "edit-and-save",
			changes: []pattern{sent("PUT", file)},
			play: func(p *player) {
				open(p, "notes.txt", "Buy rope.")
				p.fill(".jp-FileEditor .cm-content", "Buy rope and tar.")
				p.click(fileMenu, command("docmanager:save"))
				p.until("the new text", reads("notes.txt", "Buy rope and tar."))
			},
		}, {
			name:    "edit-far-down",
			changes: []pattern{sent("PUT", file)},
			play: func(p *player) {
				open(p, "long.txt", "line 1 of many")
				p.act("edit", "target", ".jp-FileEditor .cm-content", "old", "line 350 of many", "new", "line 350 of all")
				p.click(fileMenu, command("docmanager:save"))
				p.until("that line alone to change", reads("long.txt", strings.Replace(long, "350 of many", "350 of all", 1)))
			},
		}, {
			name: "export",
			play: func(p *player) {
				open(p, "samples", "sample-1.txt")
				p.export(samples)
			},
		}, {
			name:    "rename",
			changes: []pattern{sent("PATCH", file)},
			play: func(p *player) {
				open(p, "draft.txt", "A first draft.")
				p.click(fileMenu, command("docmanager:rename"))
				p.fill(".jp-Dialog input", "final.txt")
				p.click(acceptDialog)
				p.until("the new name", reads("final.txt", "A first draft.\n"))
			},
		}, {
			name:    "new-folder",
			changes: []pattern{sent("POST", "/api/contents"), sent("PATCH", file)},
			play: func(p *player) {
				p.open(workspace(p), "notes.txt")
				p.click(`button "New Folder"`)
				p.see("Untitled Folder")
				p.act("type", "text", "Reports", "submit", true)
				p.until("the new folder", func() bool {
					_, err := os.Stat(s.path("files/Reports"))
					return err == nil
				})
			},
		}, {
			name:    "delete",
			changes: []pattern{grave(sent("DELETE", file))},
			play: func(p *player) {
				p.open(workspace(p), "scratch.txt")
				p.act("click", "target", `.jp-DirListing-item[title*="scratch.txt"]`, "button", "right")
				p.click(command("filebrowser:delete"), acceptDialog)
				p.until("the file to go", reads("scratch.txt", ""))
			},
		}, {
			name:        "run-cell",
			changes:     []pattern{grave(message(`\bexecute_request\b`, kernel))},
			sideEffects: []pattern{sent("PUT", file)},
			play: func(p *player) {
				open(p, "sums.ipynb", "answer.txt")
				p.see("| Idle")
				p.click(`.jp-NotebookPanel-toolbar [data-command="notebook:run-cell-and-select-next"]`)
				p.until("the cell's file", reads("answer.txt", "42"))
			},
		}},
	}
}
