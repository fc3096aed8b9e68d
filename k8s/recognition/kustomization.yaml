# One volume holds the models of recognition for every pod: the API installs them and runs searches, and the workers analyse.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - claim.yaml

configMapGenerator:
  - name: albumen
    behavior: merge
    literals: [ALBUMEN_MODELS_DIR=/models]

patches:
  - target: { kind: Deployment }
    patch: |
      - op: add
        path: /spec/template/spec/volumes/-
        value: { name: models, persistentVolumeClaim: { claimName: albumen-models } }
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: { name: models, mountPath: /models }
  # Preparing a model takes more memory than the API otherwise needs.
  - target: { kind: Deployment, name: albumen-api }
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/resources/limits/memory
        value: 1536Mi
