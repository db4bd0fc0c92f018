// Command packaging builds the files of a release. It runs at the root of the checkout, and publishes nothing.
//
//	go run ./packaging [-out DIR] [FILTER...]
//
// With filters it builds only the files whose names contain one of them, such as linux_amd64, .deb or extension.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const checksumsName = "checksums.txt"

func main() {
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	if err := run(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func run(out string, filters []string) error {
	work, err := os.MkdirTemp("", "packaging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	all := artifacts(work)
	chosen, err := choose(all, filters)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	for _, a := range chosen {
		data, err := a.build()
		if err != nil {
			return fmt.Errorf("build %s: %w", a.name, err)
		}
		if err := publish(out, a.name, data); err != nil {
			return err
		}
	}
	sums, err := checksums(out, all)
	if err != nil {
		return err
	}
	return publish(out, checksumsName, sums)
}

func publish(out, name string, data []byte) error {
	path := filepath.Join(out, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

// checksums is what sha256sum -c reads. It covers the files of earlier runs too, so that filtered runs add up.
func checksums(out string, all []artifact) (sums []byte, err error) {
	for _, a := range all {
		data, err := os.ReadFile(filepath.Join(out, a.name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), a.name)
	}
	return sums, nil
}
