# Every pod sees the same folder of photos, read-only: the workers scan it, and the API sends its originals.
# Make the claim albumen-photos yourself, for a volume that several nodes can read, such as your NAS's NFS share.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

configMapGenerator:
  - name: albumen
    behavior: merge
    literals: [ALBUMEN_FOLDER_ROOTS=/photos]

patches:
  - target: { kind: Deployment }
    patch: |
      - op: add
        path: /spec/template/spec/volumes/-
        value: { name: photos, persistentVolumeClaim: { claimName: albumen-photos, readOnly: true } }
      - op: add
        path: /spec/template/spec/containers/0/volumeMounts/-
        value: { name: photos, mountPath: /photos, readOnly: true }
