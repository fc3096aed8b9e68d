package quickjpeg

// #include "scan.h"
import "C"

import "bytes"

const (
	lookahead = C.LOOKAHEAD
	maxSize   = 11 // bits of a coefficient, at 8 bits to a sample
	zeroRun   = 0xF0
)

// buildTables brings the tables up to date. Most cameras use the same codes, so that is rarely any work.
func (d *decoder) buildTables(f frame) bool {
	for i, codes := range f.codes {
		if codes == nil || bytes.Equal(codes, d.codes[i]) {
			continue
		}
		d.codes[i] = nil
		table, ac := &d.plan.tables[i], i >= firstACTable
		if !fillSymbols(table, codes, ac) {
			return false
		}
		fillShortcuts(table, ac)
		d.codes[i] = bytes.Clone(codes)
	}
	return true
}

// fillSymbols takes the 16 counts of codes by length, and then their symbols.
func fillSymbols(table *C.code_table, codes []byte, ac bool) bool {
	rest, symbols := table.symbols[:], codes[16:]
	for i, count := range codes[:16] {
		length := i + 1
		for _, symbol := range symbols[:count] {
			span, size := 1<<(16-length), symbol&15
			if span > len(rest) || size > maxSize || symbol > 15 && (!ac || size == 0 && symbol != zeroRun) {
				return false
			}
			for j := range span {
				rest[j] = C.uint16_t(length<<8 | int(symbol))
			}
			rest = rest[span:]
		}
		symbols = symbols[count:]
	}
	clear(rest)
	return true
}

func fillShortcuts(table *C.code_table, ac bool) {
	for index := range table.shortcuts {
		bits := uint16(index << (16 - lookahead))
		length, step, value := coefficient(table, bits, lookahead)
		s := C.shortcut{first_length: length, first_step: step, step: step, first_value: value, value: value}
		if ac && length > 0 && length < lookahead && step != C.END_OF_BLOCK {
			if more, step, value := coefficient(table, bits<<length, lookahead-int(length)); more > 0 {
				length, s.step, s.value = length+more, s.step+step, value
			}
		}
		s.shift = 64 - length
		table.lengths[index], table.shortcuts[index] = length, s
	}
}

// coefficient decodes the one at the top of some bits. Its length is zero unless its code and its sign are known.
func coefficient(table *C.code_table, bits uint16, known int) (length, step C.uint8_t, value C.int16_t) {
	entry := int(table.symbols[bits])
	codeLength, symbol, size := entry>>8, entry&255, entry&15
	if entry == 0 || codeLength+min(size, 1) > known {
		return 0, 0, 0
	}
	if symbol == 0 {
		return C.uint8_t(codeLength), C.END_OF_BLOCK, 0
	}
	number := int(bits << codeLength >> (16 - size))
	if number < 1<<size>>1 {
		number -= 1<<size - 1
	}
	return C.uint8_t(codeLength + size), C.uint8_t(symbol>>4 + 1), C.int16_t(number)
}
