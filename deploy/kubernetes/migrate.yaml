apiVersion: batch/v1
kind: Job
metadata:
  name: scorebook-migrate
spec:
  # A job cannot be changed, so it makes way for the next release's.
  ttlSecondsAfterFinished: 60
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: migrate
          image: scorebook
          command: [sh, -c, scorebook migrate --no-input && scorebook load_starter_cards]
          envFrom:
            - configMapRef: { name: scorebook }
            - secretRef: { name: scorebook }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
