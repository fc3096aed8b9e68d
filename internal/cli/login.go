package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"albumen/internal/cli/client"
)

func (c *command) login() *cobra.Command {
	var credentials client.LogInRequest
	var withToken bool
	cmd := &cobra.Command{
		Use:   "login [URL]",
		Short: "Log in to a server, and stay logged in",
		Long: `Log in to a server, and stay logged in.

It asks for what it needs. In a script, give the answers on standard input, one to a line.
The password is not saved.`,
		Example: `  albumen login https://photos.example.org
  albumen login https://photos.example.org --email me@example.org < password.txt
  albumen login https://photos.example.org --with-token < token.txt`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, answers := cmd.Context(), &prompter{command: c, lines: bufio.NewReader(c.In)}
			earlier, _ := c.readLogin() // a damaged one is about to be replaced
			address, err := answers.unless(ctx, cmp.Or(strings.Join(args, ""), c.Getenv("ALBUMEN_URL"), earlier.URL), "Server", false)
			if err != nil {
				return err
			}
			address, err = serverURL(address)
			if err != nil {
				return err
			}
			if strings.HasPrefix(address, "http:") && !isLoopback(hostOf(address)) {
				fmt.Fprintln(c.Err, "Warning: this address is not HTTPS, so others on the network can read your password and your photos.")
			}
			api := newClient(address)
			if withToken {
				err = answers.token(ctx, api)
			} else {
				err = answers.password(ctx, api, credentials)
			}
			if err != nil {
				return explainStranger(api, err)
			}
			me, err := whoAmI(ctx, api)
			if err != nil {
				return err
			}
			if err := c.saveLogin(savedLogin{URL: address, UserID: me.ID, Session: api.Session()}); err != nil {
				return err
			}
			return c.print(map[string]string{"url": address, "email": me.Email}, func() {
				fmt.Fprintf(c.Out, "Logged in to %s as %s.\n", address, printable(me.Email))
			})
		},
	}
	cmd.Flags().StringVar(&credentials.Email, "email", "", "the account's email address")
	cmd.Flags().StringVar(&credentials.TOTP, "code", "", "the code from an authenticator app, if the account has one")
	cmd.Flags().BoolVar(&withToken, "with-token", false, "ask for an API token instead of a password")
	return cmd
}

// prompter asks on a terminal, and otherwise reads lines.
type prompter struct {
	*command
	lines *bufio.Reader
}

func (p *prompter) token(ctx context.Context, api *client.Client) error {
	token, err := p.unless(ctx, "", "API token", true)
	api.SetToken(strings.TrimSpace(token))
	return err
}

func (p *prompter) password(ctx context.Context, api *client.Client, credentials client.LogInRequest) (err error) {
	credentials.Email, err = p.unless(ctx, credentials.Email, "Email", false)
	if err != nil {
		return err
	}
	credentials.Password, err = p.unless(ctx, "", "Password", true)
	if err != nil {
		return err
	}
	if err := api.LogInWith(ctx, credentials); client.CodeOf(err) != "totp_required" {
		return err
	}
	credentials.TOTP, err = p.unless(ctx, "", "Code from your authenticator app", false)
	if err != nil {
		return exitError{fmt.Errorf("%w, or with --code", err), ExitLogin}
	}
	return api.LogInWith(ctx, credentials)
}

// unless returns the given answer, and asks the question only if that is empty.
func (p *prompter) unless(ctx context.Context, given, question string, secret bool) (string, error) {
	if given != "" {
		return given, nil
	}
	read := func() string {
		line, _ := p.lines.ReadString('\n') // the last line needs no break, and no line is no answer
		return strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), "\r\n")
	}
	descriptor, interactive := terminal(p.In)
	if interactive {
		fmt.Fprint(p.Err, question, ": ")
	}
	if interactive && secret {
		state, err := term.GetState(descriptor)
		if err != nil {
			return "", err
		}
		defer fmt.Fprintln(p.Err)
		defer func() { _ = term.Restore(descriptor, state) }() // after Ctrl-C too
		read = func() string {
			line, _ := term.ReadPassword(descriptor)
			return string(line)
		}
	}
	answered := make(chan string, 1)
	go func() { answered <- read() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case answer := <-answered:
		if answer == "" {
			return "", usageError("no answer to %q: give it on standard input", question)
		}
		return answer, nil
	}
}

func (c *command) logout() *cobra.Command {
	return &cobra.Command{
		Use:               "logout",
		Short:             "End the saved session, and forget it",
		Example:           "  albumen logout",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			saved, err := c.readLogin()
			if err != nil {
				return err
			}
			if saved.RefreshToken != "" { // an API token may be in use elsewhere, and is only forgotten
				api := newClient(saved.URL)
				c.useSaved(api, saved)
				if err := api.LogOut(cmd.Context()); err != nil && client.StatusOf(err) != http.StatusUnauthorized {
					fmt.Fprintln(c.Err, "Warning: the session was not ended on the server:", printable(err.Error()))
				}
			}
			if err := c.saveLogin(savedLogin{URL: saved.URL}); err != nil {
				return err
			}
			return c.print(map[string]string{"url": saved.URL}, func() { fmt.Fprintln(c.Out, "Logged out.") })
		},
	}
}
