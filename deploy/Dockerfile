# Two images, built from the repository's root: --target bot (the default) and --target worker.

FROM python:3.14-slim-bookworm AS base

FROM base AS fonts
# Cards use two files of these packages' 134 MB.
# hadolint ignore=DL3008,DL3009
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-lxgw-wenkai fonts-nanum \
    && mkdir /fonts \
    && cp --parents \
        /usr/share/fonts/truetype/lxgw-wenkai/LXGWWenKai-Regular.ttf \
        /usr/share/fonts/truetype/nanum/NanumMyeongjo.ttf \
        /usr/share/doc/fonts-lxgw-wenkai/copyright \
        /usr/share/doc/fonts-nanum/copyright \
        /fonts

FROM base AS serving
ENV UV_COMPILE_BYTECODE=1 UV_CONSTRAINT=constraints.txt UV_NO_CACHE=1 VIRTUAL_ENV=/opt/tiji
WORKDIR /source
RUN pip install --no-cache-dir uv==0.14.0
COPY . .
RUN uv venv /opt/tiji && uv pip install .

FROM serving AS training
# For a GPU, name a CUDA build, such as cu132.
ARG TORCH=cpu
RUN uv pip install --torch-backend "$TORCH" ".[train]"

FROM base AS runtime
RUN useradd --uid 10001 --user-group tiji && install -d -m 700 -o tiji -g tiji /data
ENV HOME=/tmp PATH=/opt/tiji/bin:$PATH TIJI_HOME=/data
COPY --from=fonts /fonts /
WORKDIR /data
USER 10001:10001

FROM runtime AS worker
COPY --from=training /opt/tiji /opt/tiji
CMD ["tiji-train", "worker"]

FROM runtime AS bot
COPY --from=serving /opt/tiji /opt/tiji
CMD ["tiji", "run"]
