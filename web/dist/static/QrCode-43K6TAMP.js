import{a as o}from"/static/chunk-7QMAG2FJ.js";import"/static/chunk-RGDJY5IC.js";export{o as QrCode};
