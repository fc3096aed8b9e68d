# Included once, in nginx's http block.

# What the limits count by: an IPv4 address, or the /64 of an IPv6 one, since a household may use any address in it.
map $binary_remote_addr $albumen_client {
    "~(?s)^(.{8}).{8}$" $1;
    default $binary_remote_addr;
}

limit_req_zone $albumen_client zone=albumen_guessing:10m rate=1r/s;
limit_req_zone $albumen_client zone=albumen_api:10m rate=200r/s;
limit_req_zone $albumen_client zone=albumen_files:10m rate=2000r/s;

# No path: those of share links, and every query, carry a key. The server logs the route under the same ID.
log_format albumen escape=json
    '{"time":"$time_iso8601","msg":"proxied","requestId":"$request_id","method":"$request_method",'
    '"status":"$status","bytes":$body_bytes_sent,"seconds":$request_time,"client":"$remote_addr","upstream":"$upstream_addr"}';

# Both the path as sent and the path as nginx reads it, so that no spelling slips between the two.
map "$albumen_admin_network $request_uri $uri" $albumen_refused {
    default 0;
    "~^0.* /api/v1/admin" 1;
}
