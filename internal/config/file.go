package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readFile returns the keys of the settings file, which need not exist.
func readFile(path string) (map[string]any, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	var keys map[string]any
	err = toml.Unmarshal(data, &keys)
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := failure.Position()
		return nil, fmt.Errorf(`line %d: %s; write each setting as key = "value"`, line, strings.TrimPrefix(failure.Error(), "toml: "))
	}
	return keys, err
}
