FROM --platform=linux/amd64 debian:12 AS build
COPY . /summbv
RUN cd /summbv && scripts/setup && cpack --preset release

FROM --platform=linux/amd64 debian:12-slim
COPY --from=build /summbv/build/summbv_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/summbv_*.deb && rm -r /tmp/*.deb /var/lib/apt/lists/*
WORKDIR /src
ENTRYPOINT ["summbv"]
