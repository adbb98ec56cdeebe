package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"github.com/life/life/cluster"
)

// connection is Temporal's usual flags. Each stands in for an environment variable, so that
// Temporal's own loader settles how flags, variables and its configuration file combine.
type connection struct {
	taskQueue string
	flags     map[string]string // by variable
}

func (c *connection) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&c.taskQueue, "task-queue", cluster.DefaultTaskQueue, "the `QUEUE` where searches and workers meet")
	c.flags = map[string]string{}
	for _, f := range []struct{ name, short, variable, usage string }{
		{"address", "", "TEMPORAL_ADDRESS", "the server's `HOST:PORT`, by default " + loopback},
		{"namespace", "n", "TEMPORAL_NAMESPACE", "the namespace's `NAME`, by default " + client.DefaultNamespace},
		{"api-key", "", "TEMPORAL_API_KEY", "the API `KEY`, which turns TLS on"},
		{"tls-cert-path", "", "TEMPORAL_TLS_CLIENT_CERT_PATH", "the client certificate's `FILE`"},
		{"tls-key-path", "", "TEMPORAL_TLS_CLIENT_KEY_PATH", "the client key's `FILE`"},
		{"tls-ca-path", "", "TEMPORAL_TLS_SERVER_CA_CERT_PATH", "the `FILE` of the server's certificate authority"},
		{"tls-server-name", "", "TEMPORAL_TLS_SERVER_NAME", "the `NAME` on the server's certificate"},
		{"config-file", "", "TEMPORAL_CONFIG_FILE", "Temporal's configuration `FILE`"},
		{"profile", "", "TEMPORAL_PROFILE", "the `NAME` of a profile in it"},
	} {
		flags.StringP(f.name, f.short, "", fmt.Sprintf("%s ($%s)", f.usage, f.variable))
		c.flags[f.variable] = f.name
	}
	flags.Bool("tls", false, "use TLS ($TEMPORAL_TLS)")
	c.flags["TEMPORAL_TLS"] = "tls"
}

const loopback = "127.0.0.1:7233"

// environment is the process's, with the flags that were given on top.
type environment struct {
	*connection
	cmd *cobra.Command
}

func (environment) Environ() []string { return os.Environ() }

func (e environment) LookupEnv(variable string) (string, bool) {
	if flag := e.cmd.Flag(e.flags[variable]); flag != nil && flag.Changed {
		return flag.Value.String(), true
	}
	return os.LookupEnv(variable)
}

func (c *connection) options(cmd *cobra.Command) (client.Options, error) {
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{EnvLookup: environment{c, cmd}})
	options.HostPort, options.Namespace = cmp.Or(options.HostPort, loopback), cmp.Or(options.Namespace, client.DefaultNamespace)
	return options, err
}

// dial connects, and sends the SDK's warnings to a writer.
func (c *connection) dial(cmd *cobra.Command, warnings io.Writer) (client.Client, error) {
	options, err := c.options(cmd)
	if err != nil {
		return nil, err
	}
	options.Logger = log.NewStructuredLogger(slog.New(slog.NewTextHandler(warnings, &slog.HandlerOptions{Level: slog.LevelWarn})))
	ctx, cancel := context.WithTimeout(cmd.Context(), 5*time.Second)
	defer cancel()
	server, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("%w at %s: start one with \"temporal server start-dev\", or pass --address (%w)", cluster.ErrNoServer, options.HostPort, err)
	}
	return server, nil
}
