# From the repository's root:
#   docker build -f docker/Dockerfile -t yomiwake .
#   docker build -f docker/Dockerfile -t yomiwake:cuda --target cuda .
# EXTRAS=serve,registry adds MLflow's client, for --model models:/...

FROM python:3.11-slim-bookworm AS install
ARG EXTRAS=serve
ENV PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/source/constraints.txt PATH=/opt/yomiwake/bin:$PATH
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/yomiwake && pip install ".[$EXTRAS]"
# Compiles the dictionaries now, so that a container starts at once. It then writes only to /opt/yomiwake/cache/haqumei,
# which needs a tmpfs or a volume if the file system is read-only.
RUN echo "子どもとこうえんに行く" | XDG_CACHE_HOME=/opt/yomiwake/cache yomiwake analyze

# The two builds of ONNX Runtime overwrite each other's files. The extras bring the CUDA 13 and cuDNN 9 that it needs.
FROM install AS install-cuda
RUN version=$(sed -n 's/^onnxruntime==//p' constraints.txt) \
    && pip uninstall --yes onnxruntime \
    && pip install "onnxruntime-gpu[cuda,cudnn]==$version"

FROM python:3.11-slim-bookworm AS service
RUN useradd --create-home --uid 10001 yomiwake && install -d -o yomiwake /data
USER 10001
WORKDIR /home/yomiwake
ENV PATH=/opt/yomiwake/bin:$PATH XDG_CACHE_HOME=/opt/yomiwake/cache MLFLOW_DISABLE_TELEMETRY=true
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/health')"]
# Every interface of the container. `docker run -p` decides who can reach it.
ENTRYPOINT ["yomiwake", "serve", "--host", "0.0.0.0", "--port", "8000"]

FROM service AS cuda
COPY --from=install-cuda --chown=10001 /opt/yomiwake /opt/yomiwake
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility
ENTRYPOINT ["yomiwake", "serve", "--host", "0.0.0.0", "--port", "8000", "--device", "cuda"]

FROM service AS cpu
COPY --from=install --chown=10001 /opt/yomiwake /opt/yomiwake
