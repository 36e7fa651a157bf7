import{a as o}from"/static/chunk-ZOEQ4DCS.js";import"/static/chunk-RHEYKRYJ.js";export{o as QrCode};
