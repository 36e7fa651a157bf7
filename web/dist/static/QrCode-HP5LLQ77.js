import{a as o}from"/static/chunk-UOSZ625D.js";import"/static/chunk-ZXRY2SJO.js";export{o as QrCode};
