package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ccjump/internal/jsonl"
)

// maxFile is far above any settings file, and small enough to parse on every keystroke.
const maxFile = 64 << 10

// ReadText reads one of ccjump's own files, which a person may have saved in any Unicode encoding.
// A file that does not exist gives nil, and an empty one does not.
func ReadText(path string, limit int64) ([]byte, error) {
	file, info, err := jsonl.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.Size() > limit {
		return nil, fmt.Errorf("%s is over the limit of %d KiB; repair it or move it away", path, limit>>10)
	}
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

// readFile returns the keys of the settings file, which need not exist.
func readFile(path string) (map[string]any, error) {
	data, err := ReadText(path, maxFile)
	if err != nil {
		return nil, err
	}
	var keys map[string]any
	err = toml.Unmarshal(data, &keys)
	if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := failure.Position()
		err = fmt.Errorf(`line %d: %s; write each setting as key = "value"`, line, strings.TrimPrefix(failure.Error(), "toml: "))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return keys, nil
}
