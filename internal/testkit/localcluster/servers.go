package localcluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// StartRedis starts a Redis that keeps nothing on disk.
func (c *Cluster) StartRedis(ctx context.Context) error {
	redis, bin, err := c.prepare(ctx, "redis", redisPackage)
	if err != nil {
		return err
	}
	c.Redis, redis.URL = redis, "redis://:"+c.Secret+"@"+redis.Address()
	redis.command = []string{filepath.Join(bin, "redis-server"), redis.path("redis.conf")}
	if err := redis.write("redis.conf", "bind 127.0.0.1\nport %d\nsave \"\"\nrequirepass %s\n", redis.Port, c.Secret); err != nil {
		return err
	}
	return redis.Start(ctx)
}

const rabbitConfig = `listeners.tcp.1 = %s
distribution.listener.interface = 127.0.0.1
default_user = %s
default_pass = %s
log.console.level = warning
`

// StartRabbitMQ starts a broker of one node.
func (c *Cluster) StartRabbitMQ(ctx context.Context) error {
	rabbit, bin, err := c.prepare(ctx, "rabbitmq", rabbitPackage)
	if err != nil {
		return err
	}
	// Erlang would otherwise start its name server as a daemon, which nothing stops.
	names := &Service{Name: "epmd", Port: freePort(), dir: rabbit.dir}
	names.command = []string{filepath.Join(bin, "epmd"), "-address", "127.0.0.1", "-port", strconv.Itoa(names.Port)}
	names.ready = names.accepts

	c.RabbitMQ, rabbit.URL = rabbit, fmt.Sprintf("amqp://%s:%s@%s/", User, c.Secret, rabbit.Address())
	rabbit.helper, rabbit.command = names, []string{filepath.Join(bin, "rabbitmq-server")}
	rabbit.env = []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + rabbit.dir,
		"ERL_EPMD_ADDRESS=127.0.0.1",
		fmt.Sprint("ERL_EPMD_PORT=", names.Port),
		fmt.Sprint("RABBITMQ_DIST_PORT=", freePort()),
		"RABBITMQ_NODENAME=rabbit@localhost",
		"RABBITMQ_CONFIG_FILE=" + rabbit.path("rabbitmq.conf"),
		"RABBITMQ_ENABLED_PLUGINS_FILE=" + rabbit.path("plugins"),
		"RABBITMQ_MNESIA_BASE=" + rabbit.path("data"),
		"RABBITMQ_PID_FILE=" + rabbit.path("pid"),
		"RABBITMQ_LOG_BASE=" + rabbit.dir,
		"RABBITMQ_LOGS=-",
		"RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS=-kernel inet_dist_use_interface {127,0,0,1}",
	}
	if err := rabbit.write("rabbitmq.conf", rabbitConfig, rabbit.Address(), User, c.Secret); err != nil {
		return err
	}
	if err := rabbit.write("plugins", "[].\n"); err != nil {
		return err
	}
	return rabbit.Start(ctx)
}

// StartVersity starts Compose's S3 server, which is Versity Gateway with syncs. Its objects are plain files.
func (c *Cluster) StartVersity(ctx context.Context) error {
	program, err := BuildStore(ctx)
	if err != nil {
		return err
	}
	s3, err := c.add("versity")
	if err != nil {
		return err
	}
	c.S3, s3.URL, s3.ready = s3, "http://"+s3.Address(), s3.answers("/health")
	s3.env = []string{"ROOT_ACCESS_KEY=" + User, "ROOT_SECRET_KEY=" + c.Secret}
	s3.command = []string{program, s3.Address(), s3.path("data")}
	if err := os.MkdirAll(s3.path("data"), 0o700); err != nil {
		return err
	}
	return s3.Start(ctx)
}

// StartSeaweedFS starts SeaweedFS as the S3 server. It checks less than AWS does, which tests need to see.
func (c *Cluster) StartSeaweedFS(ctx context.Context) error {
	s3, bin, err := c.prepare(ctx, "seaweedfs", seaweedPackage)
	if err != nil {
		return err
	}
	c.S3, s3.URL, s3.ready = s3, "http://"+s3.Address(), s3.answers("/healthz")
	s3.env = []string{"AWS_ACCESS_KEY_ID=" + User, "AWS_SECRET_ACCESS_KEY=" + c.Secret}
	s3.command = []string{
		filepath.Join(bin, "weed"), "server", "-dir=" + s3.dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
		fmt.Sprint("-master.port=", freePort()), fmt.Sprint("-volume.port=", freePort()), fmt.Sprint("-filer.port=", freePort()),
		"-s3", fmt.Sprint("-s3.port=", s3.Port), "-s3.port.iceberg=0", "-master.telemetry=false",
		"-master.volumeSizeLimitMB=256", "-volume.max=200", "-volume.preStopSeconds=0",
	}
	return s3.Start(ctx)
}

// StartLambda runs a function under AWS's emulator. POST events to the service's URL, one at a time.
func (c *Cluster) StartLambda(ctx context.Context, program string, env []string) (*Service, error) {
	lambda, bin, err := c.prepare(ctx, "lambda", lambdaPackage)
	if err != nil {
		return nil, err
	}
	lambda.URL, lambda.env = "http://"+lambda.Address()+"/2015-03-31/functions/function/invocations", env
	lambda.command = []string{
		filepath.Join(bin, "aws-lambda-rie"), "--runtime-interface-emulator-address", lambda.Address(),
		"--runtime-api-address", loopback(freePort()), program,
	}
	return lambda, lambda.Start(ctx)
}
