package snapshot_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

func TestEachTextIsReadBackApartFromAllOthers(t *testing.T) {
	t.Parallel()
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		for _, character := range "a\t\n\r <" {
			texts = append(texts, texts[i]+string(character))
		}
	}
	seen := map[string]string{}
	for _, text := range texts {
		body := snapshot.Object{"plain": text, "list": []any{text, snapshot.Object{"a": text}}, "keys": snapshot.Object{text: 1}}
		written := snapshot.App{"s": {"terraform": body}}.String()
		parsed, err := snapshot.Parse(written)
		require.NoError(t, err, "%q", text)

		shown, _ := snapshot.Dig(parsed["s"], "terraform", "plain").(string)
		require.Equal(t, []any{shown, snapshot.Object{"a": shown}}, snapshot.Dig(parsed["s"], "terraform", "list"), "%q", text)
		other, taken := seen[shown]
		require.False(t, taken, "%q is stored as %q is", text, other)
		seen[shown] = text
	}
}
