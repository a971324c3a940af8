package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// table collects samples, and keeps rows and columns in the order of their first.
type table struct {
	rows, columns []string
	samples       map[[2]string][]float64
}

func (t *table) add(row, column string, value float64) {
	if !slices.Contains(t.rows, row) {
		t.rows = append(t.rows, row)
	}
	if !slices.Contains(t.columns, column) {
		t.columns = append(t.columns, column)
	}
	if t.samples == nil {
		t.samples = map[[2]string][]float64{}
	}
	t.samples[[2]string{row, column}] = append(t.samples[[2]string{row, column}], value)
}

// median returns false if the cell has no sample.
func (t *table) median(row, column string) (float64, bool) {
	samples := slices.Sorted(slices.Values(t.samples[[2]string{row, column}]))
	if len(samples) == 0 {
		return 0, false
	}
	return (samples[(len(samples)-1)/2] + samples[len(samples)/2]) / 2, true
}

// print writes the medians as Markdown.
func (t *table) print(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "| | %s |\n|---|%s\n", strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)))
	for _, row := range t.rows {
		decimals := 0
		if strings.HasSuffix(row, "(s)") || strings.HasSuffix(row, "(x)") {
			decimals = 2
		}
		fmt.Fprintf(&text, "| %s |", row)
		for _, column := range t.columns {
			if value, measured := t.median(row, column); measured {
				fmt.Fprintf(&text, " %.*f", decimals, value)
			}
			text.WriteString(" |")
		}
		text.WriteString("\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
