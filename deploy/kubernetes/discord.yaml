# A shard for each pod. Keep the count in DISCORD_SHARDS equal to replicas.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: discord
spec:
  replicas: 2
  selector:
    matchLabels: {app: discord}
  template:
    metadata:
      labels: {app: discord}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: bot
          image: tiji-bot
          env:
            - name: DISCORD_TOKEN
              valueFrom:
                secretKeyRef: {name: tiji, key: DISCORD_TOKEN}
            - name: SHARD
              valueFrom:
                fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}
            - {name: DISCORD_SHARDS, value: $(SHARD)/2}
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: tiji, key: REDIS_PASSWORD}
            - {name: REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@redis:6379"}
            - {name: TIJI_CONFIG, value: /etc/tiji/config.yaml}
            - {name: TIJI_HEALTH_ADDRESS, value: "0.0.0.0:9464"}
          ports:
            - {name: health, containerPort: 9464}
          readinessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
          livenessProbe: # not /healthz: a restart does not mend a platform that is down
            httpGet: {path: /metrics, port: health}
            initialDelaySeconds: 60
            periodSeconds: 30
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 768Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/tiji}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: data}}
        - {name: config, configMap: {name: config}}
        - {name: tmp, emptyDir: {}}
