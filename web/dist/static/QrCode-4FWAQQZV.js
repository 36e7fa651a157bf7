import{a as o}from"/static/chunk-327SHNPR.js";import"/static/chunk-UFHWY4PW.js";export{o as QrCode};
