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
