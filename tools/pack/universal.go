package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"fmt"
)

// sliceAlign is the base-2 logarithm of Apple silicon's page size, on which each slice must start.
const sliceAlign = 14

// universal joins Mach-O executables as lipo does: a big-endian table, then each slice unchanged, so that its code
// signature stays valid.
func universal(executables ...[]byte) ([]byte, error) {
	const page = 1 << sliceAlign
	table := []uint32{macho.MagicFat, uint32(len(executables))}
	joined := make([]byte, page)
	for i, executable := range executables {
		thin, err := macho.NewFile(bytes.NewReader(executable))
		if err != nil {
			return nil, fmt.Errorf("slice %d is not a Mach-O executable: %w", i+1, err)
		}
		joined = append(joined, make([]byte, (page-len(joined)%page)%page)...)
		table = append(table, uint32(thin.Cpu), thin.SubCpu, uint32(len(joined)), uint32(len(executable)), sliceAlign)
		joined = append(joined, executable...)
	}
	_, err := binary.Encode(joined, binary.BigEndian, table)
	return joined, err
}
