#!/bin/sh
# Generates the secrets of docker-compose.yml on the first start, in a folder for each service that may read them.
# usage: secrets.sh SECRETS_FOLDER TLS_FOLDER HOST
set -eu
secrets=$1 tls=$2 host=$3

kept() {
	[ -s "$secrets/kept/$1" ] || { openssl rand -hex 24 >"$secrets/kept/new" && mv "$secrets/kept/new" "$secrets/kept/$1"; }
	cat "$secrets/kept/$1"
}

give() {
	mkdir -p "$secrets/$(dirname "$1")"
	printf '%s\n' "$2" >"$secrets/$1"
}

mkdir -p "$secrets/kept"
chmod 700 "$secrets/kept"
root=$(kept mysql-root) mysql=$(kept mysql) redis=$(kept redis) rabbitmq=$(kept rabbitmq) s3=$(kept s3)

give mysql/root "$root"
give mysql/albumen "$mysql"
give redis/redis.conf "requirepass $redis"
give rabbitmq/rabbitmq.conf "default_user = albumen
default_pass = $rabbitmq"
give s3/key "$s3"
give grafana/admin "$(kept grafana)"
give albumen/secret-keys "$(kept signing)"
give albumen/mysql-dsn "albumen:$mysql@tcp(mysql:3306)/albumen"
give albumen/mysql-replica-dsn "albumen:$mysql@tcp(replica:3306)/albumen"
give albumen/redis-url "redis://:$redis@redis:6379"
give albumen/rabbitmq-url "amqp://albumen:$rabbitmq@rabbitmq:5672/"
give albumen/s3-secret-key "$s3"
# MySQL takes at most 32 characters here.
replication=$(kept replication | cut -c1-32)
give mysql-primary/replication.sql "CREATE USER replica IDENTIFIED BY '$replication'; GRANT REPLICATION SLAVE ON *.* TO replica;"
give mysql-replica/replication.sql "CHANGE REPLICATION SOURCE TO SOURCE_HOST='mysql', SOURCE_USER='replica',
SOURCE_PASSWORD='$replication', SOURCE_AUTO_POSITION=1, GET_SOURCE_PUBLIC_KEY=1;"

if [ ! -s "$tls/privkey.pem" ]; then
	echo "Making a self-signed certificate for $host. Browsers will warn until you replace it."
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 825 -subj "/CN=$host" \
		-addext "subjectAltName=DNS:$host" -keyout "$tls/privkey.pem" -out "$tls/fullchain.pem"
fi

# MySQL is about to keep these passwords for good, so a power cut must not take our copies.
sync -f "$secrets" "$tls"
