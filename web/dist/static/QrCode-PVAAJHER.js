import{a as o}from"/static/chunk-IQ5UJ5AM.js";import"/static/chunk-V43BKLGR.js";export{o as QrCode};
