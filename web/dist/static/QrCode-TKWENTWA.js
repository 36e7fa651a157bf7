import{a as o}from"/static/chunk-66EAN5NC.js";import"/static/chunk-LG2CJ7ZQ.js";export{o as QrCode};
