import{a as o}from"/static/chunk-SQIVMLC2.js";import"/static/chunk-E7X2HFFO.js";export{o as QrCode};
