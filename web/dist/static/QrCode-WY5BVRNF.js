import{a as o}from"/static/chunk-KKPWXNXT.js";import"/static/chunk-2KRAR3H3.js";export{o as QrCode};
