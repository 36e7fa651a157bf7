import{a as o}from"/static/chunk-F5AXRGJO.js";import"/static/chunk-4EXYYNSL.js";export{o as QrCode};
