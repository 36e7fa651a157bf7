import{a as o}from"/static/chunk-5J6VJ2S5.js";import"/static/chunk-U2EFMFYR.js";export{o as QrCode};
