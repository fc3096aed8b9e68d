# Its storage class must let several nodes write and lock files, as NFS does. Installing needs most of the room only for a while.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: albumen-models
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 4Gi }
