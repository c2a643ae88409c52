apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tiji

# Leave out a platform that you do not serve, and the worker if nobody trains.
resources:
  - storage.yaml
  - redis.yaml
  - telegram.yaml
  - discord.yaml
  - worker.yaml

images:
  - {name: tiji-bot, newName: registry.example/tiji-bot, newTag: 0.1.0}
  - {name: tiji-worker, newName: registry.example/tiji-worker, newTag: 0.1.0}

# A change here rolls the pods.
configMapGenerator:
  - name: config
    literals:
      - |
        config.yaml=
        operators: []
        workers: 2 # a pod sees all its node's cores, so say how many it has asked for
