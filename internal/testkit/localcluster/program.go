package localcluster

import "context"

// Program is any other server that a test needs on loopback.
type Program struct {
	Name    string
	Port    int // it is ready once it accepts connections here
	Command []string
	Env     []string
}

// Run starts a program, which stops with the cluster.
func (c *Cluster) Run(ctx context.Context, program Program) (*Service, error) {
	service, err := c.add(program.Name)
	if err != nil {
		return nil, err
	}
	service.Port, service.command, service.env = program.Port, program.Command, program.Env
	return service, service.Start(ctx)
}

// FreePort finds a port for a program.
func FreePort() int { return freePort() }
