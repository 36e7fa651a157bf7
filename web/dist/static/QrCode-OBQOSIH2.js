import{a as o}from"/static/chunk-A6PKPM7C.js";import"/static/chunk-JI5K27OV.js";export{o as QrCode};
