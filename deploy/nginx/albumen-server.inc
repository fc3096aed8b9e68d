# Included in each server block that stands in front of Albumen.

ssl_protocols TLSv1.2 TLSv1.3;
ssl_session_cache shared:albumen_tls:10m;
add_header Strict-Transport-Security "max-age=31536000" always;
server_tokens off;

access_log /var/log/nginx/albumen.log albumen;
error_log /var/log/nginx/error.log crit;  # lesser errors quote the whole URL

gzip on;
gzip_types application/json;
gzip_proxied any;

proxy_http_version 1.1;
proxy_set_header Connection "";
proxy_set_header Host $http_host;  # with its port, which $host drops
proxy_set_header X-Forwarded-For $remote_addr;  # in place of whatever the client says
proxy_set_header X-Forwarded-Proto $scheme;
proxy_set_header X-Request-Id $request_id;
proxy_connect_timeout 2s;
proxy_read_timeout 5m;
proxy_max_temp_file_size 0;  # videos and archives stream

# A client that waits for its answers is only ever slowed down. A flood gets 429.
limit_req_status 429;
error_page 429 @albumen_too_many;

if ($albumen_refused) {
    return 403 '{"status":403,"title":"Forbidden","code":"admin_network","detail":"The proxy admits admins only from listed networks."}';
}
default_type application/problem+json;

location ~ ^/api/v1/auth/(login|signup)$ {
    limit_req zone=albumen_guessing burst=30 nodelay;
    proxy_pass http://albumen;
}

location /api/ {
    limit_req zone=albumen_api burst=600 delay=400;
    client_max_body_size 8m;  # the most that an operation takes
    proxy_pass http://albumen;
}

# Phones and scripts send whole videos here, and the server checks their size. Storing one can take a while after its last byte.
location ~ ^/(dav/|remote\.php/|api/v1/files$) {
    limit_req zone=albumen_files burst=6000 delay=4000;
    client_max_body_size 0;
    proxy_request_buffering off;
    proxy_read_timeout 1h;
    proxy_pass http://albumen;
}

location / {
    limit_req zone=albumen_files burst=6000 delay=4000;
    client_max_body_size 64m;
    proxy_request_buffering off;
    proxy_pass http://albumen;
}

location @albumen_too_many {
    return 429 '{"status":429,"title":"Too Many Requests","code":"rate_limited","detail":"Too many requests. Try again in a moment."}';
}
