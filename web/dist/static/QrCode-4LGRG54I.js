import{a as o}from"/static/chunk-NMDOJESM.js";import"/static/chunk-ICP2EKCI.js";export{o as QrCode};
