# Tiles and uploads go straight to S3, so the limit counts API calls alone.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: albumen
  annotations:
    nginx.ingress.kubernetes.io/limit-rps: "200"
    nginx.ingress.kubernetes.io/limit-burst-multiplier: "5"
    nginx.ingress.kubernetes.io/proxy-body-size: 8m
    nginx.ingress.kubernetes.io/proxy-read-timeout: "300"
    nginx.ingress.kubernetes.io/enable-access-log: "false" # the paths of share links carry their keys
spec:
  ingressClassName: nginx
  tls: [{ hosts: [photos.example.com], secretName: albumen-tls }]
  rules:
    - host: photos.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: albumen, port: { name: http } } }
---
# Phones and scripts send whole videos through the API's pods, which hold each in /tmp until it is in the bucket.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: albumen-phones
  annotations:
    nginx.ingress.kubernetes.io/limit-rps: "200"
    nginx.ingress.kubernetes.io/limit-burst-multiplier: "5"
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/enable-access-log: "false" # the paths name a family's files
spec:
  ingressClassName: nginx
  tls: [{ hosts: [photos.example.com], secretName: albumen-tls }]
  rules:
    - host: photos.example.com
      http:
        paths:
          - path: /dav
            pathType: Prefix
            backend: { service: { name: albumen, port: { name: http } } }
          - path: /remote.php
            pathType: ImplementationSpecific # the controller allows no dot in a Prefix
            backend: { service: { name: albumen, port: { name: http } } }
          - path: /api/v1/files
            pathType: Exact
            backend: { service: { name: albumen, port: { name: http } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: albumen-admin
  annotations:
    nginx.ingress.kubernetes.io/whitelist-source-range: 192.168.0.0/16
    nginx.ingress.kubernetes.io/limit-rps: "20"
    nginx.ingress.kubernetes.io/enable-access-log: "false" # the paths of share links carry their keys
spec:
  ingressClassName: nginx
  tls: [{ hosts: [photos.example.com], secretName: albumen-tls }]
  rules:
    - host: photos.example.com
      http:
        paths:
          - path: /api/v1/admin
            pathType: Prefix
            backend: { service: { name: albumen, port: { name: http } } }
