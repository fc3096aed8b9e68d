# Albumen's own pods. MySQL, Redis, RabbitMQ and S3 run elsewhere. docs/kubernetes.md says what to edit.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: albumen

resources:
  - namespace.yaml
  - api.yaml
  - worker.yaml
  - batch.yaml
  - ingress.yaml
  - network.yaml

# Without this, the pods read a Secret named albumen.
components:
  - vault
  # - recognition # needs a storage class with ReadWriteMany
  # - folders # needs a claim named albumen-photos

images:
  - name: albumen
    newName: registry.example.com/albumen
    newTag: dev

configMapGenerator:
  - name: albumen
    envs: [settings.env]
