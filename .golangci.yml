version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - nilerr
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # Imports point down this order, with package server, the wiring, above it all:
      #   api > socket > migrate > account > group > challenge > night > upload > lobby > hub > services > race > result > protocol > engine
      # Each rule keeps one layer from every internal package but those that it lists after the "!".
      # A package that no rule lists is therefore at the bottom, like store, clock and metrics.
      # Package chaos has only tests, which run the whole server and look into its store.
      rules:
        api:
          files: ["**/server/internal/**", "!**/internal/api/**"]
          deny: [pkg: fortyrace/server/internal/api]
        socket:
          files: ["**/server/internal/**", "!**/internal/{api,socket}/**"]
          deny: [pkg: fortyrace/server/internal/socket]
        migrate:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate}/**"]
          deny: [pkg: fortyrace/server/internal/migrate]
        account:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account}/**"]
          deny: [pkg: fortyrace/server/internal/account]
        group:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group}/**"]
          deny: [pkg: fortyrace/server/internal/group]
        challenge:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge}/**"]
          deny: [pkg: fortyrace/server/internal/challenge]
        night:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night}/**"]
          deny: [pkg: fortyrace/server/internal/night]
        upload:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night,upload}/**"]
          deny: [pkg: fortyrace/server/internal/upload]
        lobby:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night,upload,lobby}/**"]
          deny: [pkg: fortyrace/server/internal/lobby]
        hub:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night,upload,lobby,hub}/**"]
          deny: [pkg: fortyrace/server/internal/hub]
        services:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night,upload,lobby,hub,archive,job,deals,advice,player,backup,chaos}/**"]
          deny:
            - pkg: fortyrace/server/internal/archive
            - pkg: fortyrace/server/internal/job
            - pkg: fortyrace/server/internal/deals
            - pkg: fortyrace/server/internal/advice
            - pkg: fortyrace/server/internal/player
            - pkg: fortyrace/server/internal/backup
        # The archive is missing here because it holds results, and never reads a log.
        race:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night,upload,lobby,hub,job,deals,advice,player,backup,race,chaos}/**"]
          deny: [pkg: fortyrace/server/internal/race]
        result:
          files: ["**/server/internal/**", "!**/internal/{api,socket,migrate,account,group,challenge,night,upload,lobby,hub,archive,job,deals,advice,player,backup,race,result,chaos}/**"]
          deny: [pkg: fortyrace/server/internal/result]
        poll:
          files: ["!**/internal/socket/**"]
          deny: [pkg: fortyrace/server/internal/socket/poll]
        game-agnostic:
          files: ["**/server/internal/{store,clock,metrics,rawio,socket/poll}/**"]
          deny: [pkg: fortyrace/server/protocol, pkg: fortyrace/engine]
        protocol-and-client:
          files: ["**/server/{protocol,client}/*"]
          deny: [pkg: fortyrace/server/internal]
        engine:
          files: ["${config-path}/engine/**"]
          deny: [pkg: fortyrace/server]
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules
formatters:
  enable:
    - gofmt
