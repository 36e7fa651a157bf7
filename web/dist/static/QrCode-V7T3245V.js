import{a as o}from"/static/chunk-SCLKS6TD.js";import"/static/chunk-7AVFYDNK.js";export{o as QrCode};
