package index

import (
	"encoding/binary"
	"io"
	"os"
	"syscall"

	"ccjump/internal/jsonl"
)

// cursor is how far one file has been read, and enough to notice that it is another file now.
type cursor struct {
	jsonl.Position
	Inode       uint64
	Fingerprint int64
	Stamp       stamp // of the file when it was last opened
}

// advance visits the entries in about the next limit bytes of the file at path.
func (c *cursor) advance(path string, limit int64, visit func(jsonl.Entry)) (atEnd bool, err error) {
	file, info, err := jsonl.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	atEnd, err = c.Scan(file, limit, visit)
	c.Inode, c.Fingerprint = inode(info), fingerprint(file, c.Offset)
	c.Stamp = stampOf(info)
	return atEnd, err
}

// continues reports whether the file at path is the one that was read, at most grown.
func (c *cursor) continues(path string) bool {
	if c.Offset == 0 {
		return true
	}
	file, info, err := jsonl.Open(path)
	if err != nil {
		return os.IsPermission(err) // what was read stands until the file can be judged
	}
	defer file.Close()
	return inode(info) == c.Inode && info.Size() >= c.Offset && fingerprint(file, c.Offset) == c.Fingerprint
}

// fingerprint hashes both ends of a file's first length bytes.
func fingerprint(file io.ReaderAt, length int64) int64 {
	sample := min(length, 512)
	ends := make([]byte, 2*sample)
	_, _ = file.ReadAt(ends[:sample], 0) // a short read gives another hash, which is the answer
	_, _ = file.ReadAt(ends[sample:], length-sample)
	return hash(ends)
}

func inode(info os.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

// stamp changes whenever a file or folder that was added to it does.
type stamp int64

func stampOf(info os.FileInfo) (s stamp) {
	s.add(info)
	return s
}

func (s *stamp) add(info os.FileInfo) {
	var facts [32]byte
	for i, fact := range [...]uint64{uint64(*s), uint64(info.Size()), uint64(info.ModTime().UnixNano()), inode(info)} {
		binary.LittleEndian.PutUint64(facts[8*i:], fact)
	}
	*s = stamp(hash(facts[:]))
}
