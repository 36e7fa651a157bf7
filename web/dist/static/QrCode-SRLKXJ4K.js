import{a as o}from"/static/chunk-5ZPYI5BN.js";import"/static/chunk-6G7U5YYH.js";export{o as QrCode};
