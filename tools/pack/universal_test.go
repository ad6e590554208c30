package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"strings"
	"testing"
)

// executable is a Mach-O header without load commands, then size bytes that differ between CPUs.
func executable(cpu macho.Cpu, subCPU uint32, size int) []byte {
	var header []byte
	for _, field := range []uint32{macho.Magic64, uint32(cpu), subCPU, uint32(macho.TypeExec), 0, 0, 0, 0} {
		header = binary.LittleEndian.AppendUint32(header, field)
	}
	return append(header, bytes.Repeat([]byte{byte(cpu)}, size)...)
}

func TestUniversalHoldsEachSliceUnchangedOnAPageBoundary(t *testing.T) {
	const page, header = 16384, 32
	for _, size := range []int{0, page - header - 1, page - header, page - header + 1} {
		thin := [][]byte{executable(macho.CpuAmd64, 3, size), executable(macho.CpuArm64, 0, 100)}
		joined, err := universal(thin...)
		if err != nil {
			t.Fatal(err)
		}
		fat, err := macho.NewFatFile(bytes.NewReader(joined))
		if err != nil || len(fat.Arches) != len(thin) {
			t.Fatalf("size %d: read back %+v, %v", size, fat, err)
		}
		for i, arch := range fat.Arches {
			if arch.Offset%page != 0 || 1<<arch.Align != page {
				t.Errorf("size %d: slice %d starts at %d with alignment 2^%d", size, i, arch.Offset, arch.Align)
			}
			if arch.Cpu != arch.File.Cpu || arch.SubCpu != arch.File.SubCpu {
				t.Errorf("size %d: slice %d is listed as %+v but is %+v", size, i, arch.FatArchHeader, arch.FileHeader)
			}
			if !bytes.Equal(joined[arch.Offset:][:arch.Size], thin[i]) {
				t.Errorf("size %d: slice %d was changed", size, i)
			}
		}
	}
}

func TestUniversalRefusesOtherFormats(t *testing.T) {
	_, err := universal(executable(macho.CpuAmd64, 3, 0), []byte("\x7fELF and the rest"))
	if err == nil || !strings.Contains(err.Error(), "slice 2 is not a Mach-O") {
		t.Errorf("got %v, want the second slice named", err)
	}
}
