# The data folder. Every pod mounts it, which is how a publish reaches them all.
# Its file system must honour flock between nodes, as NFSv4 and CephFS do.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
