# docker build -f deploy/Dockerfile -t motionauth .

# Worker counts rely on this version's reading of CPU quotas. Node 20 ignores them, and early 24 those below one core.
FROM node:24.16-bookworm-slim AS base
WORKDIR /app

FROM base AS build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build
# TypeScript survives pruning as an optional peer of @nestjs/swagger, whose compiler plugin is not used.
RUN npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && rm -rf node_modules/typescript \
  && find dist node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name .tsbuildinfo \) -delete \
  && mkdir /data

FROM base
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/bin bin
COPY --from=build /app/examples examples
COPY --from=build /app/dist dist
# For the volume of `serve --data /data`. The five services write no files.
COPY --from=build --chown=1000:1000 /data /data
RUN ln -s /app/bin/motionauth.js /usr/local/bin/motionauth
ENV NODE_ENV=production MOTIONAUTH_HOST=0.0.0.0
USER 1000:1000
EXPOSE 8080 9464
ENTRYPOINT ["motionauth"]
CMD ["--help"]
