package cli

import (
	"cmp"

	"github.com/spf13/cobra"
)

func newConvert() *cobra.Command {
	var in input
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Save a pattern in another format",
		Long: `Save a pattern in another format, with a warning for a name or a position that it cannot hold.

OUT's extension picks it: .rle, .mc (macrocell), .cells (plaintext), .lif
(Life 1.05) or .life (Life 1.06), with or without .gz. An OUT of - prints RLE.`,
		Example: `  life convert old.lif new.rle
  life convert huge.rle huge.mc.gz
  life convert xq4_153 -`,
		Args: arguments("IN", "OUT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(keepsTheRest(args[1], args[0]), checkOutput(args[1])); err != nil {
				return err
			}
			p, err := in.load(cmd, args[0])
			if err != nil {
				return err
			}
			return in.save(cmd.Context(), cmd, args[1], p)
		},
	}
	in.register(cmd)
	in.registerLoss(cmd)
	return cmd
}
