import{a as o}from"/static/chunk-C3ZN3ITF.js";import"/static/chunk-JGSTWW4X.js";export{o as QrCode};
