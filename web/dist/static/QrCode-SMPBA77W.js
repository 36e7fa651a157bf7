import{a as o}from"/static/chunk-3FM73U2T.js";import"/static/chunk-MWK5T3KU.js";export{o as QrCode};
