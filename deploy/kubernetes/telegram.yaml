# Replicas behind one webhook. Put your own host in its three places.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: telegram
spec:
  replicas: 3
  selector:
    matchLabels: {app: telegram}
  template:
    metadata:
      labels: {app: telegram}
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
            - name: TELEGRAM_TOKEN
              valueFrom:
                secretKeyRef: {name: tiji, key: TELEGRAM_TOKEN}
            - {name: TELEGRAM_WEBHOOK_URL, value: "https://bot.example/telegram"}
            - {name: TIJI_WEBHOOK_ADDRESS, value: "0.0.0.0:8443"}
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: tiji, key: REDIS_PASSWORD}
            - {name: REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@redis:6379"}
            - {name: TIJI_CONFIG, value: /etc/tiji/config.yaml}
            - {name: TIJI_HEALTH_ADDRESS, value: "0.0.0.0:9464"}
          ports:
            - {name: webhook, containerPort: 8443}
            - {name: health, containerPort: 9464}
          lifecycle:
            preStop: # until the ingress has stopped sending updates here
              sleep: {seconds: 5}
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
---
apiVersion: v1
kind: Service
metadata:
  name: telegram
spec:
  selector: {app: telegram}
  ports:
    - {name: webhook, port: 80, targetPort: webhook}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: telegram
spec:
  tls:
    - {hosts: [bot.example], secretName: tiji-tls}
  rules:
    - host: bot.example
      http:
        paths:
          - path: /telegram
            pathType: Exact
            backend:
              service: {name: telegram, port: {name: webhook}}
