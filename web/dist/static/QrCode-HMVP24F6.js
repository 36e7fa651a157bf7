import{a as o}from"/static/chunk-D63ZPF5T.js";import"/static/chunk-4P7LG7UG.js";export{o as QrCode};
