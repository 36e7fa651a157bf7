import{a as o}from"/static/chunk-A5LIHQCQ.js";import"/static/chunk-HHK5GYOQ.js";export{o as QrCode};
