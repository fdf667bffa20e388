# An MLflow registry and the service, both reachable from this machine only. docs/serving.md walks through it.
name: yomiwake

x-image: &image
  build:
    context: ..
    dockerfile: docker/Dockerfile
    target: cpu
    args:
      EXTRAS: serve,registry
  restart: unless-stopped

services:
  mlflow:
    <<: *image
    entrypoint: [mlflow, server]
    command:
      - --host=0.0.0.0
      - --port=5000
      - --workers=1
      - --allowed-hosts=mlflow:5000,localhost:5000,127.0.0.1:5000
      - --backend-store-uri=sqlite:////data/mlflow.db
      - --artifacts-destination=/data/artifacts
    ports: ["127.0.0.1:5000:5000"]
    volumes: ["registry:/data"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:5000/health')
      interval: 15s
      start_period: 60s

  yomiwake:
    <<: *image
    # Without MODEL, the shipped model.
    command: ["--model=${MODEL:-}", "--reload-every=30", "--allow-host=yomiwake"]
    environment:
      MLFLOW_TRACKING_URI: http://mlflow:5000
    ports: ["127.0.0.1:8000:8000"]
    stop_grace_period: 60s
    depends_on:
      mlflow: {condition: service_healthy}

volumes:
  registry:
